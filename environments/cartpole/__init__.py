"""A pole hinged on a cart, balanced by pushing the cart."""
