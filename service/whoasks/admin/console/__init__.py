"""The console. A page's module works out what to show, and its template says how."""
