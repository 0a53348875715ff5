#include "pf-problems.h"

#include "pf-error.h"

static void
free_problem (gpointer data)
{
  PfProblem *problem = data;

  g_free (problem->message);
  g_free (problem);
}

PfProblems *
pf_problems_new (void)
{
  return g_ptr_array_new_with_free_func (free_problem);
}

void
pf_problems_add (PfProblems *problems, PfSeverity severity, const char *code, PfPlace place,
                 const char *format, ...)
{
  PfProblem *problem = g_new (PfProblem, 1);
  va_list arguments;

  va_start (arguments, format);
  *problem = (PfProblem){ severity, code, place, g_strdup_vprintf (format, arguments) };
  va_end (arguments);
  g_ptr_array_add (problems, problem);
}

const PfProblem *
pf_problems_find (const PfProblems *problems, const char *code)
{
  for (guint i = 0; i < problems->len; i++)
    {
      const PfProblem *problem = problems->pdata[i];

      if (g_str_equal (problem->code, code))
        return problem;
    }
  return NULL;
}

gboolean
pf_problems_allow_export (const PfProblems *problems, GError **error)
{
  for (guint i = 0; i < problems->len; i++)
    {
      const PfProblem *problem = problems->pdata[i];

      if (problem->severity == PF_OVER_LIMIT)
        return pf_refuse (error, "%s", problem->message);
    }
  return TRUE;
}
