test_programs = []
