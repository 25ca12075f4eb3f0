"""Write lab 5's practice pool. Then put the blank id's answer in the lab's model solution."""

from rolab._files import write_files
from rolab._shipped import shipped
from rolab.course.labs import Student
from rolab.referee import PRACTICE
from rolab.referee.making import pool_files
from rolab.referee.study import my_study

if __name__ == "__main__":
    write_files(shipped("notebooks") / "labs", pool_files(PRACTICE.removesuffix(".zip"), 2027, 14))
    print(my_study(Student(""), PRACTICE).answer())
