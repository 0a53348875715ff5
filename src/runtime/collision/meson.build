runtime_texts += files('collision.s')
