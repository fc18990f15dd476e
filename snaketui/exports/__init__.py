"""Files to share: a game as a GIF, and learning curves and standings for other tools."""
