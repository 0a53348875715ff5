/* The lists of nodes and of numbers that nodes hold. */
#include "pf-node.h"

/* Opens a gap at @index. Sizes are rounded up to a power of two, so realloc seldom moves. */
static gpointer
open_gap (gpointer array, guint length, guint index, gsize size)
{
  char *grown = g_realloc_n (array, (gsize) 1 << g_bit_storage (length), size);

  g_assert (index <= length);
  memmove (grown + (index + 1) * size, grown + index * size, (length - index) * size);
  return grown;
}

static void
close_gap (gpointer array, guint length, guint index, gsize size)
{
  g_assert (index < length);
  memmove ((char *) array + index * size, (char *) array + (index + 1) * size,
           (length - index - 1) * size);
}

gpointer
pf_list_edit (PfList *list, guint index)
{
  return index < list->len ? pf_node_edit (&list->items[index]) : NULL;
}

gpointer
pf_list_insert (PfList *list, guint index, gconstpointer node)
{
  list->items = open_gap (list->items, list->len++, index, sizeof *list->items);
  list->items[index] = node;
  return (gpointer) node;
}

gpointer
pf_list_append (PfList *list, gconstpointer node)
{
  return pf_list_insert (list, list->len, node);
}

void
pf_list_remove (PfList *list, guint index)
{
  pf_node_unref (pf_list_get (list, index));
  close_gap (list->items, list->len--, index, sizeof *list->items);
}

void
pf_list_move (PfList *list, guint from, guint to)
{
  gconstpointer node = pf_node_ref (pf_list_get (list, from));

  pf_list_remove (list, from);
  pf_list_insert (list, to, node);
}

void
pf_list_clear (PfList *list)
{
  for (guint i = 0; i < list->len; i++)
    pf_node_unref (list->items[i]);
  g_free (list->items);
  *list = (PfList){ 0 };
}

int
pf_list_index (const PfList *list, PfId id)
{
  PF_LIST_FOR_EACH (PfItem, item, list)
    if (item->id == id)
      return (int) item_index;
  return -1;
}

gconstpointer
pf_list_find (const PfList *list, PfId id)
{
  return pf_list_get (list, (guint) pf_list_index (list, id));
}

gconstpointer
pf_list_find_named (const PfList *list, const char *name)
{
  PF_LIST_FOR_EACH (PfItem, item, list)
    if (g_str_equal (item->name, name))
      return item;
  return NULL;
}

gpointer
pf_list_edit_id (PfList *list, PfId id)
{
  return pf_list_edit (list, (guint) pf_list_index (list, id));
}

gboolean
pf_numbers_contain (const PfNumbers *numbers, int32_t value)
{
  for (guint i = 0; i < numbers->len; i++)
    if (numbers->values[i] == value)
      return TRUE;
  return FALSE;
}

void
pf_numbers_set (PfNumbers *numbers, const int32_t *values, guint count)
{
  int32_t *copy = g_memdup2 (values, count * sizeof *values);

  g_free (numbers->values);
  *numbers = (PfNumbers){ count, copy };
}

void
pf_numbers_resize (PfNumbers *numbers, guint count)
{
  numbers->values = g_renew (int32_t, numbers->values, count);
  for (guint i = numbers->len; i < count; i++)
    numbers->values[i] = 0;
  numbers->len = count;
}

void
pf_numbers_insert (PfNumbers *numbers, guint index, int32_t value)
{
  numbers->values = open_gap (numbers->values, numbers->len++, index, sizeof value);
  numbers->values[index] = value;
}

void
pf_numbers_append (PfNumbers *numbers, int32_t value)
{
  pf_numbers_insert (numbers, numbers->len, value);
}

void
pf_numbers_remove (PfNumbers *numbers, guint index)
{
  close_gap (numbers->values, numbers->len--, index, sizeof *numbers->values);
}
