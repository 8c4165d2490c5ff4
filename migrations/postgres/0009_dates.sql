-- `published` may now be a year or a month, as 2019 or 2019-03. Once the migrations have run, kopi
-- moves such dates there from `details`, in each record and in its history.
SELECT 1;
