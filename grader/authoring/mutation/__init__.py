"""Tests a code problem's tests, by changing its reference. `survivors` is the way in."""
