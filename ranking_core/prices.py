"""How a price's age is written, on the page and in a terminal."""


def price_age(status: str | None, hours: float | None) -> str:
    """From the slate's `price_status` and `price_age_hours`."""
    if hours is None:
        return "closing" if status else "no price"
    if hours < 1:
        age = f"{int(60 * hours)} min"
    else:
        age = f"{int(hours)} h" if hours < 48 else f"{int(hours // 24)} days"
    return f"too old: {age}" if status == "old" else f"{age} old"
