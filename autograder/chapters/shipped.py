"""The chapters, in order. The midterm's problems are drawn for each paper, in `autograder.exam`."""

from . import (
    ch00_start_here,
    ch01_threshold_units,
    ch02_gd_vs_eg,
    ch03_xor_two_layer,
    ch04_backprop,
    ch05_overfitting,
    ch06_kernels,
    ch07_svm_duals,
    ch08_recurrent_nets,
    ch09_optimizers_and_structure,
    ch10_kernel_machines,
    ch11_capstone,
    ch13_what_came_next,
)

EXERCISES = [
    *ch00_start_here.EXERCISES,
    *ch01_threshold_units.EXERCISES,
    *ch02_gd_vs_eg.EXERCISES,
    *ch03_xor_two_layer.EXERCISES,
    *ch04_backprop.EXERCISES,
    *ch05_overfitting.EXERCISES,
    *ch06_kernels.EXERCISES,
    *ch07_svm_duals.EXERCISES,
    *ch08_recurrent_nets.EXERCISES,
    *ch09_optimizers_and_structure.EXERCISES,
    *ch10_kernel_machines.EXERCISES,
    *ch11_capstone.EXERCISES,
    *ch13_what_came_next.EXERCISES,
]
