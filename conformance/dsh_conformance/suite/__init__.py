"""The promises, the scenarios that put them to the test, and the pytest suite that runs both."""
