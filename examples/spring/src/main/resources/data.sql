insert into author select n, 'Author ' || n from generate_series(1, 10) as numbers(n);
insert into book select n, 'Book ' || n, 1 + mod(n, 10) from generate_series(1, 20) as numbers(n);
