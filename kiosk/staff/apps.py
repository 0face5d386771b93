from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class StaffConfig(AppConfig):
    name = "kiosk.staff"
    verbose_name = "History"

    def ready(self) -> None:
        import reversion

        from building import history
        from kiosk.staff.journal import write_change
        from kiosk.staff.roles import renew_groups

        for model in filter(history.has_history, apps.get_models()):
            reversion.register(model)
            history.listen_to(model)
        history.rows_changed.connect(write_change)
        post_migrate.connect(renew_groups, self)
