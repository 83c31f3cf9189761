C Right only when every fix-it has been applied.
      PROGRAM FIXED
      INTEGER I, K, TOTAL
      COMMON /SUMS/ TOTAL
      TOTAL = 0
C$OMP PARALLEL DO
C$OMP+SCHEDULE(STATIC)
      DO 10 I = 1, 200
        K = I * I
        TOTAL = TOTAL + K
   10 CONTINUE
      PRINT *, TOTAL
      END
