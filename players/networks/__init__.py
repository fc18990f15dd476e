"""Networks and tables as plain data, whatever made them, and their exchange with other tools."""
