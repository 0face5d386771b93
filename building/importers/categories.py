"""Plain English for the categories of IMDF and the tags of OpenStreetMap."""

import re

RESTROOM = "Restroom"
PLAIN = {
    **dict.fromkeys(("restroom", "toilets", "toilet"), RESTROOM),
    **dict.fromkeys(("cafe", "coffee", "foodservice"), "Cafe"),
    **dict.fromkeys(("fast_food", "food_court"), "Restaurant"),
    **dict.fromkeys(("class", "classroom"), "Classroom"),
    **dict.fromkeys(("conferenceroom", "conference", "meeting"), "Meeting room"),
    **dict.fromkeys(("firstaid", "first_aid"), "First aid"),
    **dict.fromkeys(("drinkingfountain", "drinking_water"), "Drinking water"),
    **dict.fromkeys(("vendingmachine", "vending_machine"), "Vending machine"),
    **dict.fromkeys(("wardrobe", "coatcheck"), "Cloakroom"),
    **dict.fromkeys(("room", "yes", "unspecified", "nonpublic", "unenclosedarea", "walkway"), ""),
    "atm": "Cash machine",
    "lecture": "Lecture hall",
    "reception_desk": "Reception",
    "lostandfound": "Lost and found",
    "mailroom": "Mail room",
    "mothersroom": "Nursing room",
    "serverroom": "Server room",
    "waitingroom": "Waiting room",
    "fitnessroom": "Gym",
}
# Worth listing even with no name or number, because visitors ask for any one of them.
AMENITIES = {
    RESTROOM,
    "Cafe",
    "Cash machine",
    "Cloakroom",
    "Defibrillator",
    "Drinking water",
    "First aid",
    "Information",
    "Library",
    "Lobby",
    "Lost and found",
    "Nursing room",
    "Pharmacy",
    "Reception",
    "Restaurant",
    "Shower",
    "Vending machine",
    "Waiting room",
}
ROOM_NUMBER = re.compile(r"(?=.*\d)[^\W\d_]{0,4}[ .\-/]?\d[\w.\-/]{0,12}")


def category_of(code: str) -> str:
    """ "restroom.female" is "Restroom", and "car_rental" is "Car rental"."""
    code = code.casefold().split(";")[0]
    return PLAIN.get(code, PLAIN.get(code.split(".")[0], re.sub(r"[._]", " ", code).capitalize()))


def default_name(category: str, *, female: bool = False, male: bool = False) -> str:
    """What to call an amenity that the file gives no name."""
    if category == RESTROOM and female != male:
        return "Women's Restroom" if female else "Men's Restroom"
    return category if category in AMENITIES else ""


def is_room_number(text: str) -> bool:
    return bool(ROOM_NUMBER.fullmatch(text))
