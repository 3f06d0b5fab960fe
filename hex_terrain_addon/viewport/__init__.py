"""The toolbar tool and what it draws."""
