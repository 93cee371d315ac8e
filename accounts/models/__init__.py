from .browser import Browser, PairingCode
from .mail import Mail
from .relation import Bond, Relation
from .sanction import Measure, Sanction
from .site import Signup, Site
from .user import User

__all__ = [
    "Bond",
    "Browser",
    "Mail",
    "Measure",
    "PairingCode",
    "Relation",
    "Sanction",
    "Signup",
    "Site",
    "User",
]
