import os
from pathlib import Path

import platformdirs

DATA_DIR = Path(os.environ.get("FOYER_DATA") or platformdirs.user_data_path("foyer"))
MODELS_DIR = Path(os.environ.get("FOYER_MODELS") or platformdirs.user_cache_path("foyer"))
SPEECH_MODEL = os.environ.get("FOYER_SPEECH_MODEL") or "base.en"
INSTALLED_APPS = ["django.contrib.auth", "django.contrib.contenttypes", "building", "kiosk"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "foyer.sqlite3"}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
