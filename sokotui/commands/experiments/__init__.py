"""How `sokotui experiment` runs its searches, and shows and saves what they found."""
