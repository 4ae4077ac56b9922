"""The package's exceptions. The native module raises them by name."""


class GridwrightError(Exception):
    """The base of the others, and any fault that none of them describes."""


class ArgumentError(GridwrightError, ValueError):
    """A value is out of range, or names something that is not there."""


class DataError(GridwrightError, ValueError):
    """A scenario, chart or save game cannot be read."""


class BusyError(GridwrightError, RuntimeError):
    """Another thread is using the object, or a game's function did what cannot be done inside a tick."""


class ScriptError(GridwrightError):
    """Raise it in a game's function to throw an Error in the script, without having `tick` raise it too."""
