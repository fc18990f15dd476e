"""The four numbered screens, a package each, and the dialogs that open over them."""
