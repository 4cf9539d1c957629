config.feet:
  keys:
    actions: Whether feet are pinned and grounded under actions and states too.
    stairs: Whether feet keep off the edges of steps and clear their risers.
