"""Sound or text in, a meaning out. Knows neither Django nor buildings."""
