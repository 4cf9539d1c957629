config.feet:
  keys:
    actions: Whether feet are pinned and grounded under actions and states too.
