"""The paper's simulation and analyses. Nothing that answers a visitor imports this."""
