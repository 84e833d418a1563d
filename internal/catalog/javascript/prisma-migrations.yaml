name: Prisma
covers: [migrations]
