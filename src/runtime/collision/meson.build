runtime_texts += files('collision.s')
runtime_programs += files('collision.s')
