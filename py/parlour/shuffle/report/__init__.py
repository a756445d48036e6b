"""The verdict, and the pictures that go with it."""
