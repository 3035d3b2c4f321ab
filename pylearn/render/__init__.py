"""Text, pictures and reports. Nothing here knows any learning method."""
