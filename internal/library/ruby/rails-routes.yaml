name: Rails
covers: [routes]
