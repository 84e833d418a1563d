alerts:
  threshold: 500
