"""What a notebook's cells call, and the cards that they show."""
