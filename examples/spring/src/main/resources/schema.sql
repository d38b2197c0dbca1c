create table author (id bigint primary key, name varchar(100) not null);
create table book (id bigint primary key, title varchar(100) not null, author_id bigint not null references author);
