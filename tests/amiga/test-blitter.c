#include "pf-blitter.h"
#include "pf-test.h"

#include <string.h>

/* The fields of a line of reference/blits.txt.gz. */
enum
{
  NAME,
  CON0,
  CON1,
  AFWM,
  ALWM,
  POINTERS,
  MODULOS = POINTERS + 4,
  DATA = MODULOS + 4,
  SIZE = DATA + 3,
  BASE,
  BEFORE,
  AFTER,
  FINAL_POINTERS,
  ZERO = FINAL_POINTERS + 4,
  FIELD_COUNT
};

static uint32_t
hex (const char *text)
{
  return g_ascii_strtoull (text, NULL, 16);
}

static void
put_hex (uint8_t *out, const char *text)
{
  for (; *text; text += 2)
    *out++ = g_ascii_xdigit_value (text[0]) << 4 | g_ascii_xdigit_value (text[1]);
}

static void
check_case (char **fields, PfChipRam ram, uint8_t *expected)
{
  PfBlitter blitter = { hex (fields[CON0]), hex (fields[CON1]), hex (fields[AFWM]),
                        hex (fields[ALWM]) };
  PfBlitChannel *channels[] = { &blitter.a, &blitter.b, &blitter.c, &blitter.d };

  for (int i = 0; i < 4; i++)
    *channels[i] = (PfBlitChannel){ hex (fields[POINTERS + i]), (int16_t) hex (fields[MODULOS + i]),
                                    i < 3 ? hex (fields[DATA + i]) : 0 };
  put_hex (ram.bytes + hex (fields[BASE]), fields[BEFORE]);
  put_hex (expected + hex (fields[BASE]), fields[AFTER]);
  pf_blitter_run (&blitter, ram, hex (fields[SIZE]));

  if (memcmp (ram.bytes, expected, ram.size) != 0)
    g_error ("%s leaves the wrong bytes", fields[NAME]);
  for (int i = 0; i < 4; i++)
    g_assert_cmphex (channels[i]->pointer, ==, hex (fields[FINAL_POINTERS + i]));
  if (fields[ZERO][0] != '-')
    g_assert_cmpint (blitter.zero, ==, hex (fields[ZERO]));
}

static void
test_recorded_blits (void)
{
  g_autofree char *text = pf_test_read_text (pf_test_source ("tests/amiga/reference/blits.txt.gz"));
  g_autofree uint8_t *bytes = g_malloc0 (PF_CHIP_RAM_BYTES),
                     *expected = g_malloc0 (PF_CHIP_RAM_BYTES);
  char *rest = text;
  int count = 0;

  for (const char *line; (line = strsep (&rest, "\n"));)
    if (line[0] != '#' && line[0] != '\0')
      {
        char *fields[FIELD_COUNT], *words = (char *) line;

        for (int i = 0; i < FIELD_COUNT; i++)
          fields[i] = strsep (&words, " ");
        check_case (fields, (PfChipRam){ bytes, PF_CHIP_RAM_BYTES }, expected);
        count++;
      }
  g_assert_cmpint (count, ==, 629);
}

static void
test_slots (void)
{
  static const struct
  {
    const char *channels;
    unsigned normal, filling;
  } measured[] = {
    { "A", 2, 2 },   { "C", 2, 2 },  { "AC", 2, 2 },  { "D", 2, 3 },   { "AD", 2, 3 },
    { "B", 3, 3 },   { "AB", 3, 3 }, { "BC", 3, 3 },  { "ABC", 3, 3 }, { "CD", 3, 3 },
    { "ACD", 3, 3 }, { "BD", 3, 4 }, { "ABD", 3, 4 }, { "BCD", 4, 4 }, { "ABCD", 4, 4 },
  };
  uint8_t bytes[256] = { 0 };
  const PfChipRam ram = { bytes, sizeof bytes };

  for (gsize i = 0; i < G_N_ELEMENTS (measured); i++)
    {
      PfBlitter blitter = { 0 };

      for (const char *channel = measured[i].channels; *channel; channel++)
        blitter.con0 |= PF_BLTCON0_USE_A >> (*channel - 'A');
      g_assert_cmpuint (pf_blitter_run (&blitter, ram, pf_blit_size (24, 3)), ==,
                        72 * measured[i].normal);
      blitter.con1 = PF_BLTCON1_DESCENDING | PF_BLTCON1_INCLUSIVE_FILL;
      g_assert_cmpuint (pf_blitter_run (&blitter, ram, pf_blit_size (1024, 64)), ==,
                        65536 * measured[i].filling);
    }
}

/* Whatever the registers hold, a blit stays inside memory, and without D it changes nothing. */
static void
test_random_registers (void)
{
  enum
  {
    RAM_BYTES = 4096
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (500);
  g_autofree uint8_t *bytes = g_malloc (RAM_BYTES);
  uint8_t before[RAM_BYTES];

  for (int round = 0; round < 400; round++)
    {
      PfBlitter blitter = { g_rand_int (rand), g_rand_int (rand), g_rand_int (rand),
                            g_rand_int (rand) };
      PfBlitChannel *channels[] = { &blitter.a, &blitter.b, &blitter.c, &blitter.d };

      for (int i = 0; i < 4; i++)
        *channels[i] =
            (PfBlitChannel){ g_rand_int (rand), (int16_t) g_rand_int (rand), g_rand_int (rand) };
      for (int i = 0; i < RAM_BYTES; i++)
        before[i] = bytes[i] = g_rand_int (rand);
      g_assert_cmpuint (
          pf_blitter_run (&blitter, (PfChipRam){ bytes, RAM_BYTES }, g_rand_int (rand)), >=, 2);
      if (!(blitter.con0 & PF_BLTCON0_USE_D))
        g_assert_cmpmem (bytes, RAM_BYTES, before, RAM_BYTES);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/blitter/recorded-blits", test_recorded_blits);
  g_test_add_func ("/blitter/slots", test_slots);
  g_test_add_func ("/blitter/random-registers", test_random_registers);
  return g_test_run ();
}
