"""One channel each: fetch what is new, and send. Site markup ends here."""
