from _danwa_program import main

if __name__ == "__main__":
    main()
