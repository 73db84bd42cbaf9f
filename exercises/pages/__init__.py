"""What each page says, in one model that every renderer reads."""
