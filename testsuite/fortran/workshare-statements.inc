! Library calls, reductions, overlapping sides, reallocation, strings, WHERE and FORALL.
a = cshift(a, 1)
a = eoshift(a, 2, -1) + b
m = mod(matmul(m, k), 97)
k = matmul(k, m)
m = transpose(m)
m = transpose(k) + m
m = reshape(m, [side, side], order=[2, 1])
m = m + spread(m(:, 1), 1, side)
a(1:n / 2) = a(n / 2 + 1:) + pack(a, [(mod(i, 2) == 0, i = 1, n)])
a = a + unpack(b, mod(a, 2) == 0, a)
a(1:side) = sum(m, dim=1) + a(1:side)
a = a + maxval(a)
a = a - a(1)
a = a + b(a(1) - a(1) + 1)
a = twice(a) + twice(a(3))
a = [a(n), a(1:n - 1)]
a(2:n) = a(1:n - 1)
a(1:n - 1) = a(2:n) + a(1:n - 1)
a(2:n:2) = a(1:n / 2)
a(n:2:-1) = a(n - 1:1:-1)
a(2:n - 1) = a(1:n - 2) + a(3:n)
a(2:n) = a(1:n - 1) + cshift(b(2:n), 1)
a(2:n) = twice(a(1:n - 1))
m(:, 2:) = m(:, :side - 1)
m(2:, :side - 1) = m(:side - 1, 2:)
m(2, 2:) = m(2, :side - 1) + m(3, 2:)
m(:, 1) = m(:, 2) + m(:, 1)
grown = [grown, grown]
grown = cshift(grown, 3)
grown(2:) = grown(:size(grown) - 1)
names(2:) = names(:n - 1)
names(2:) = names(:n - 1)(2:3) // 'x'
names(:n - 1)(1:2) = names(2:)(3:4)
names = cshift(names, 1)
items(2:) = items(:n - 1)
items(:n - 1) = items(2:)
items(2:)%key = items(:n - 1)%key
where (a > maxval(a) / 2) a = a / 3
where (mod(cshift(a, 1), 2) == 0) b = b + a
where (mod(a(2:), 3) == 0) a(2:) = a(:n - 1)
where (mod(a, 2) == 0)
  a = cshift(a, 1)
  b = b - a
elsewhere
  b = -b
end where
forall (i = 1:side) m(:, i) = m(:, i) + i
forall (i = 1:side) m(2:, i) = m(:side - 1, i)
forall (i = 1:side, mod(m(1, i), 2) == 0)
  m(:, i) = -m(:, i)
  a(i) = a(i) + 1
  k(:, i) = k(:, i) + sum(m(:, i))
end forall
forall (i = 2:n) a(i) = a(i - 1)
