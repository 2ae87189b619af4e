format: 1
keywords:
  - widget
