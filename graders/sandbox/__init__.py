"""Student code runs in guest/, the judge's side is host/, and wire.py has the messages between them."""
