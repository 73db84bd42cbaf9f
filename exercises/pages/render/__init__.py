"""The page model as PDF, HTML, LaTeX or terminal text. Text in the model is never markup."""
