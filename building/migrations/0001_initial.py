import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import building.models.plan
import building.models.site
import building.revisions


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Building",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="As visitors know it, such as East Wing.", max_length=200
                    ),
                ),
            ],
            options={
                "verbose_name": "building or wing",
                "verbose_name_plural": "buildings and wings",
                "ordering": ("name",),
            },
        ),
        migrations.CreateModel(
            name="Connector",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("stairs", "Stairs"),
                            ("lift", "Lift"),
                            ("escalator", "Escalator"),
                            ("ramp", "Ramp"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        blank=True, help_text="As signposted, if it is.", max_length=200
                    ),
                ),
                (
                    "direction",
                    models.CharField(
                        choices=[("both", "Up and down"), ("up", "Up only"), ("down", "Down only")],
                        default="both",
                        max_length=10,
                    ),
                ),
                (
                    "accessible",
                    models.BooleanField(
                        default=True,
                        help_text="Untick to keep step-free routes away from it. Stairs and escalators never are.",
                        verbose_name="step-free",
                    ),
                ),
                (
                    "restricted",
                    models.BooleanField(
                        default=False,
                        help_text="Visitors are never sent through it.",
                        verbose_name="staff only",
                    ),
                ),
            ],
            options={
                "verbose_name": "lift or staircase",
                "verbose_name_plural": "lifts and staircases",
            },
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, unique=True)),
                (
                    "time_zone",
                    models.CharField(
                        default=building.models.site.machine_time_zone,
                        max_length=64,
                        validators=[building.models.site.validate_time_zone],
                    ),
                ),
                (
                    "is_demo",
                    models.BooleanField(default=False, editable=False, verbose_name="sample data"),
                ),
                (
                    "emergency_message",
                    models.TextField(
                        blank=True,
                        help_text="Shown when a visitor calls for urgent help. Blank for the default.",
                    ),
                ),
                ("longitude", models.FloatField(editable=False, null=True)),
                ("latitude", models.FloatField(editable=False, null=True)),
            ],
            options={
                "ordering": ("name",),
            },
        ),
        migrations.CreateModel(
            name="Floor",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "label",
                    models.CharField(help_text="As on the lift buttons: 1, G, B2.", max_length=50),
                ),
                (
                    "level",
                    models.FloatField(
                        blank=True,
                        help_text="Higher floors have higher numbers. Blank to go by the label.",
                    ),
                ),
                (
                    "building",
                    models.ForeignKey(
                        blank=True,
                        help_text="Needed only where a site has several buildings or wings.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="floors",
                        to="building.building",
                    ),
                ),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="floors",
                        to="building.site",
                    ),
                ),
            ],
            options={
                "ordering": (
                    models.OrderBy(models.F("building__name"), nulls_first=True),
                    "level",
                    "label",
                ),
            },
        ),
        migrations.CreateModel(
            name="Door",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(blank=True, help_text="Seen by staff only.", max_length=200),
                ),
                ("x", models.FloatField()),
                ("y", models.FloatField()),
                (
                    "width",
                    models.FloatField(
                        default=0.9, validators=[django.core.validators.MinValueValidator(0.1)]
                    ),
                ),
                (
                    "accessible",
                    models.BooleanField(
                        default=True,
                        help_text="Untick to keep step-free routes away from it.",
                        verbose_name="step-free",
                    ),
                ),
                (
                    "restricted",
                    models.BooleanField(
                        default=False,
                        help_text="Visitors are never sent through it.",
                        verbose_name="staff only",
                    ),
                ),
                (
                    "one_way",
                    models.FloatField(
                        blank=True,
                        help_text="For a one-way door, the way people go through: 0 north, 90 east, and so on.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(360),
                        ],
                    ),
                ),
                (
                    "inferred",
                    models.BooleanField(
                        default=False,
                        help_text="An import guessed this door. Untick once you have checked it.",
                    ),
                ),
                (
                    "floor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="building.floor",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="FloorPicture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sheet", models.FileField(upload_to="plans")),
                ("width", models.PositiveIntegerField()),
                ("height", models.PositiveIntegerField()),
                (
                    "labels",
                    models.JSONField(default=list, help_text="[text, x, y] in the sheet's pixels."),
                ),
                ("fit", models.JSONField(blank=True, null=True)),
                ("cropped", models.FileField(blank=True, upload_to="plans")),
                (
                    "bounds",
                    models.JSONField(
                        blank=True, help_text="West, south, east and north.", null=True
                    ),
                ),
                (
                    "floor",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="picture",
                        to="building.floor",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Landing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("x", models.FloatField()),
                ("y", models.FloatField()),
                (
                    "connector",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="landings",
                        to="building.connector",
                    ),
                ),
                (
                    "floor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="building.floor",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        blank=True,
                        help_text="As it is said in directions: the glass bridge.",
                        max_length=200,
                    ),
                ),
                ("from_x", models.FloatField()),
                ("from_y", models.FloatField()),
                ("to_x", models.FloatField()),
                ("to_y", models.FloatField()),
                (
                    "metres",
                    models.FloatField(
                        blank=True,
                        help_text="Its length. Blank to measure it on the plans.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                    ),
                ),
                (
                    "accessible",
                    models.BooleanField(
                        default=True,
                        help_text="Untick to keep step-free routes away from it.",
                        verbose_name="step-free",
                    ),
                ),
                (
                    "from_floor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="building.floor",
                    ),
                ),
                (
                    "to_floor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="building.floor",
                    ),
                ),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="building.site",
                    ),
                ),
            ],
            options={
                "verbose_name": "link between buildings",
                "verbose_name_plural": "links between buildings",
            },
        ),
        migrations.CreateModel(
            name="Place",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "aliases",
                    models.TextField(
                        blank=True, help_text="One on each line.", verbose_name="other names"
                    ),
                ),
                (
                    "sounds_like",
                    models.TextField(
                        blank=True,
                        help_text="For a name that is not said as it is spelt. One on each line.",
                    ),
                ),
                (
                    "listed",
                    models.BooleanField(default=True, help_text="Untick to hide it from visitors."),
                ),
                ("imported", models.JSONField(default=dict, editable=False)),
                ("name", models.CharField(blank=True, max_length=200)),
                ("number", models.CharField(blank=True, max_length=50, verbose_name="room number")),
                (
                    "category",
                    models.CharField(
                        blank=True,
                        help_text="In plain words: Restroom, Cafe, Office.",
                        max_length=100,
                    ),
                ),
                ("description", models.TextField(blank=True)),
                (
                    "accessible",
                    models.BooleanField(
                        default=True, help_text="Untick if a wheelchair user cannot use it."
                    ),
                ),
                ("x", models.FloatField(blank=True, null=True)),
                ("y", models.FloatField(blank=True, null=True)),
                (
                    "floor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="places",
                        to="building.floor",
                    ),
                ),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="places",
                        to="building.site",
                    ),
                ),
            ],
            options={
                "ordering": ("number", "name"),
            },
        ),
        migrations.CreateModel(
            name="OpeningHours",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "weekday",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "Monday"),
                            (1, "Tuesday"),
                            (2, "Wednesday"),
                            (3, "Thursday"),
                            (4, "Friday"),
                            (5, "Saturday"),
                            (6, "Sunday"),
                        ]
                    ),
                ),
                ("opens", models.TimeField()),
                (
                    "closes",
                    models.TimeField(help_text="May be after midnight. 00:00 to 00:00 is all day."),
                ),
                (
                    "place",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hours",
                        to="building.place",
                    ),
                ),
            ],
            options={
                "verbose_name": "opening hours",
                "verbose_name_plural": "opening hours",
                "ordering": ("weekday", "opens"),
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "site",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="building.site",
                    ),
                ),
                ("names", models.BigIntegerField(default=building.revisions.new_revision)),
                ("grammar", models.BigIntegerField(default=building.revisions.new_revision)),
                ("plan", models.BigIntegerField(default=building.revisions.new_revision)),
            ],
        ),
        migrations.CreateModel(
            name="Person",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "aliases",
                    models.TextField(
                        blank=True, help_text="One on each line.", verbose_name="other names"
                    ),
                ),
                (
                    "sounds_like",
                    models.TextField(
                        blank=True,
                        help_text="For a name that is not said as it is spelt. One on each line.",
                    ),
                ),
                (
                    "listed",
                    models.BooleanField(default=True, help_text="Untick to hide it from visitors."),
                ),
                ("imported", models.JSONField(default=dict, editable=False)),
                ("name", models.CharField(max_length=200)),
                (
                    "title",
                    models.CharField(blank=True, max_length=200, verbose_name="title or role"),
                ),
                (
                    "place",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="people",
                        to="building.place",
                    ),
                ),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="people",
                        to="building.site",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "people",
                "ordering": ("name",),
            },
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "starts",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="from"),
                ),
                (
                    "ends",
                    models.DateTimeField(
                        blank=True,
                        help_text="Blank for until further notice.",
                        null=True,
                        verbose_name="until",
                    ),
                ),
                (
                    "place",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="building.place",
                    ),
                ),
                (
                    "to_place",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="building.place",
                        verbose_name="moved to",
                    ),
                ),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="building.site",
                    ),
                ),
            ],
            options={
                "ordering": ("-starts",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Kiosk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("slug", models.SlugField(help_text="Its screen is at /kiosk/SLUG/.", unique=True)),
                (
                    "x",
                    models.FloatField(
                        blank=True, help_text="Metres east on the floor's plan.", null=True
                    ),
                ),
                (
                    "y",
                    models.FloatField(
                        blank=True, help_text="Metres north on the floor's plan.", null=True
                    ),
                ),
                (
                    "facing",
                    models.FloatField(
                        default=0,
                        help_text="The way a visitor looks when using it, in degrees clockwise from north.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(360),
                        ],
                    ),
                ),
                (
                    "floor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="kiosks",
                        to="building.floor",
                    ),
                ),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="kiosks",
                        to="building.site",
                    ),
                ),
            ],
            options={
                "ordering": ("name",),
            },
        ),
        migrations.CreateModel(
            name="ImportedRecord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.TextField(
                        help_text="The building in the file, whatever staff now call it."
                    ),
                ),
                ("model", models.CharField(max_length=20)),
                ("key", models.TextField()),
                ("row_id", models.BigIntegerField()),
                ("values", models.JSONField()),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="building.site",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("starts", models.DateTimeField()),
                ("ends", models.DateTimeField()),
                (
                    "place",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="events",
                        to="building.place",
                    ),
                ),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="building.site",
                    ),
                ),
            ],
            options={
                "ordering": ("starts",),
            },
        ),
        migrations.AddField(
            model_name="connector",
            name="site",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="connectors",
                to="building.site",
            ),
        ),
        migrations.AddField(
            model_name="building",
            name="site",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="buildings",
                to="building.site",
            ),
        ),
        migrations.CreateModel(
            name="Space",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(blank=True, help_text="Seen by staff only.", max_length=200),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("room", "Room"),
                            ("corridor", "Corridor"),
                            ("stairs", "Stairs"),
                            ("lift", "Lift"),
                            ("escalator", "Escalator"),
                            ("ramp", "Ramp"),
                            ("void", "Void"),
                        ],
                        default="room",
                        max_length=20,
                    ),
                ),
                (
                    "rings",
                    models.JSONField(
                        help_text="The corners in metres, and then those of any holes.",
                        validators=[building.models.plan.validate_rings],
                        verbose_name="outline",
                    ),
                ),
                (
                    "walled",
                    models.BooleanField(
                        default=True,
                        help_text="Entered by its doors only. Untick for corridors and open areas.",
                    ),
                ),
                (
                    "restricted",
                    models.BooleanField(
                        default=False,
                        help_text="It can be a destination. Visitors are never sent through it.",
                        verbose_name="staff only",
                    ),
                ),
                (
                    "accessible",
                    models.BooleanField(
                        default=True,
                        help_text="Untick to keep step-free routes away from it.",
                        verbose_name="step-free",
                    ),
                ),
                (
                    "floor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="building.floor",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="place",
            name="space",
            field=models.ForeignKey(
                blank=True,
                help_text="Its room on the plan. Or give a pin's x and y.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="places",
                to="building.space",
            ),
        ),
        migrations.CreateModel(
            name="Closure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "starts",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="from"),
                ),
                (
                    "ends",
                    models.DateTimeField(
                        blank=True,
                        help_text="Blank for until further notice.",
                        null=True,
                        verbose_name="until",
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        help_text="Visitors are told this: cleaning, repairs.",
                        max_length=200,
                    ),
                ),
                (
                    "connector",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="building.connector",
                        verbose_name="lift or staircase",
                    ),
                ),
                (
                    "door",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="building.door",
                    ),
                ),
                (
                    "link",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="building.link",
                    ),
                ),
                (
                    "place",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="building.place",
                    ),
                ),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="building.site",
                    ),
                ),
                (
                    "space",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="building.space",
                        verbose_name="corridor or other space",
                    ),
                ),
            ],
            options={
                "ordering": ("-starts",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Wall",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "points",
                    models.JSONField(
                        help_text="[[x, y], …] in metres.",
                        validators=[building.models.plan.validate_line],
                    ),
                ),
                (
                    "floor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="building.floor",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddConstraint(
            model_name="building",
            constraint=models.UniqueConstraint(fields=("site", "name"), name="one_building_name"),
        ),
    ]
