name: Sinatra
covers: [routes]
