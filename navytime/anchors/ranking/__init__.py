"""The engine's strategy of scoring whole candidate quadruples."""
