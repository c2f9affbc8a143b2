from tests.audit.support import audit, command  # noqa: F401  (fixtures)
