"""What a sheet says around the working."""

MESSAGES = {" ": "", ", ": "，", "; ": "；"}
