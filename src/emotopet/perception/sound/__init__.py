"""When a sound began, how loud it is and where it comes from."""
