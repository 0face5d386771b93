"""hassil, given Foyer's own sentences and every name, number and alias of the directory."""

from hassil import Intents, TextSlotList, recognize

from nlu.grammar.tree import Alternatives, Reference, Sequence, Slot, Tagged, Token
from nlu.mention import SlotType

INTENTS = ("directions", "nearest", "person_search")


class HassilPeer:
    def __init__(self, rule_set, directory):
        rules = {name.replace(".", "_"): _template(rule.body) for name, rule in _used(rule_set)}
        intents = {name: {"data": [{"sentences": [f"<lobby_{name}>"]}]} for name in INTENTS}
        self._intents = Intents.from_dict(
            {"language": "en", "intents": intents, "expansion_rules": rules}
        )
        places = [
            (name, place.number)
            for place in directory.places
            for name in (place.name, *place.aliases, place.number, f"room {place.number}")
        ]
        people = [
            (f"{title}{name}", person.place.number)
            for person in directory.people
            for name in (person.name, person.name.split()[-1])
            for title in ("", "doctor ", "dr ", "professor ")
        ]
        self._lists = {slot.value: TextSlotList.from_tuples([]) for slot in SlotType} | {
            "place": TextSlotList.from_tuples(places, allow_template=False),
            "person": TextSlotList.from_tuples(people, allow_template=False),
        }

    def room_for(self, text):
        for short, long in (("where's", "where is"), ("I'm", "I am"), ("I'd", "I would")):
            text = text.replace(short, long)
        result = recognize(text, self._intents, slot_lists=self._lists)
        return result.entities_list[-1].value if result else None


def _used(rule_set):
    return [one for one in rule_set.rules.items() if one[1].grammar in {"lobby", "phrases"}]


def _template(node):
    match node:
        case Token():
            return node.spelling
        case Slot():
            return f"{{{node.type}}}"
        case Reference():
            return f"<{node.name.replace('.', '_')}>"
        case Tagged():
            return _template(node.item)
        case Sequence():
            return " ".join(map(_template, node.items))
        case Alternatives():
            options = [_template(item) for item in node.items]
            brackets = "()" if all(options) else "[]"
            return brackets[0] + "|".join(filter(None, options)) + brackets[1]
    raise ValueError(f"hassil has nothing like {node}")
