"""Web push: notices to a player's phone or computer, and the service worker that shows them."""
