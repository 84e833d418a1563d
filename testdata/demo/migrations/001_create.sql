CREATE TABLE users (
    id      bigint PRIMARY KEY,
    email   text NOT NULL,
    country text
);

CREATE TABLE orders (
    id      bigint PRIMARY KEY,
    user_id bigint REFERENCES users (id),
    total   numeric NOT NULL
);
