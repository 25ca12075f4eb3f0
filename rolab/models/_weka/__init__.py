"""What is here only to match Weka, on which both papers ran."""
