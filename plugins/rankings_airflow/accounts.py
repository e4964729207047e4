"""Gives the FAB auth manager the home's two logins. `up` runs it: python -m rankings_airflow.accounts HOME"""

import sys
from pathlib import Path

from airflow.providers.fab.auth_manager.cli_commands.utils import get_application_builder
from airflow.providers.fab.auth_manager.security_manager.override import FabAirflowSecurityManagerOverride
from airflow.providers.fab.www.security.permissions import ACTION_CAN_READ, RESOURCE_PLUGIN
from werkzeug.security import check_password_hash, generate_password_hash

from ranking_core.local.accounts import Record, passwords


def show_the_menu_entry(manager: FabAirflowSecurityManagerOverride) -> None:
    """The UI shows a plugin's page only to those who may list plugins, which these roles may not at first."""
    permission = manager.create_permission(ACTION_CAN_READ, RESOURCE_PLUGIN)
    for role in filter(None, map(manager.find_role, ("Viewer", "User"))):
        manager.add_permission_to_role(role, permission)


def apply_passwords(manager: FabAirflowSecurityManagerOverride, home: Path) -> None:
    """Only a file that has changed is applied, so whatever was done to an account in Airflow stays."""
    applied, record = Record.read(home).hashes if manager.count_users() else {}, Record()
    for name, password in passwords(home).items():
        if name not in applied or not check_password_hash(applied[name], password):
            _set_password(manager, name, password)
        record.hashes[name] = generate_password_hash(password)
        user = manager.find_user(name)
        if not (user and user.is_active and check_password_hash(user.password or "", password)):
            record.outdated.append(name)
    record.write(home)


def _set_password(manager: FabAirflowSecurityManagerOverride, name: str, password: str) -> None:
    if user := manager.find_user(name):
        is_saved = manager.reset_password(user.id, password)
    else:
        role, email = manager.find_role(name.title()), f"{name}@rankings.invalid"
        is_saved = bool(manager.add_user(name, name.title(), "Rankings", email, role, password))
    if not is_saved:
        sys.exit(f"Airflow did not save the account `{name}`.")


if __name__ == "__main__":
    with get_application_builder() as builder:
        builder.sm.sync_roles()
        show_the_menu_entry(builder.sm)
        apply_passwords(builder.sm, Path(sys.argv[1]))
