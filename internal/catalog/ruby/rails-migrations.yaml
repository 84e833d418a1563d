name: Rails
covers: [migrations]
