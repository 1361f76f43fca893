"""`Workspace.styles`: training, predicting, evaluating, explaining and cleaning."""
