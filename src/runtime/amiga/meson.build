runtime_programs += files('amiga-boot.s')
runtime_texts += files('bobs.s', 'scroll.s')
