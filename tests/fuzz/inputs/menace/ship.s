ship4.2 ds.b 560
outriders ds.b 1056












