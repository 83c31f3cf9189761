// Malformed metadirectives and regions of variants.
// { dg-do compile }
// { dg-require-gcc-before 15 }
#pragma omp begin declare variant // { dg-error "expected a 'match' clause" }
#pragma omp end declare variant

extern int unknown;
#pragma omp metadirective when(user = {condition(unknown)} : declare simd) // { dg-message "sorry.*settled by literals" }
#include <omp.h>
void appending(int, omp_interop_t);
#pragma omp declare variant(appending) match(construct = {parallel}) append_args(interop(target)) // { dg-error "needs the 'dispatch'" }
#pragma omp declare variant(appending) match(construct = {dispatch}) append_args(target) // { dg-error "expected 'interop" }
#pragma omp declare variant(appending) match(construct = {dispatch}) append_args(interop(target))
void base(long); // { dg-error "must have the type of 'base'" }

void malformed(int n) {
#pragma omp metadirective parallel // { dg-error "when, otherwise or default" }
#pragma omp metadirective when(user = {condition(n)}) // { dg-error "expected ':' and a directive" }
#pragma omp metadirective when(users = {condition(n)} : barrier) // { dg-error "'implementation' or 'user'" }
#pragma omp metadirective when(user = {condition()} : barrier) // { dg-error "expected an expression" }
#pragma omp metadirective when(user = {condition(n), condition(1)} :) // { dg-error "appears twice" }
#pragma omp metadirective when(device = {kind(score(1) : host)} :) // { dg-error "cannot have a score" }
#pragma omp metadirective when(device = {colour(red)} : barrier) // { dg-warning "never matches" }
#pragma omp metadirective otherwise(barrier) default(flush) // { dg-error "cannot have both" }
#pragma omp metadirective otherwise(metadirective) // { dg-error "cannot be another" }
#pragma omp metadirective otherwise(paralel) // { dg-error "expected the name of a directive" }
#pragma omp metadirective otherwise(error message("no match")) // { dg-error "no match" }
#pragma omp begin metadirective otherwise(parallel) // { dg-error "expected an 'end'" }
}
